apiVersion: v2
name: wrapper
version: 1.0.0
dependencies:
  - {name: echo, alias: inner, version: 1.0.0, repository: file://../echo}

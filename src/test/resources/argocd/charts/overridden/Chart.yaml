apiVersion: v2
name: overridden
version: 1.0.0

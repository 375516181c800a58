apiVersion: v2
name: predecessor
description: The StatefulSets that the parts adopt-* take over.
version: 1.0.0

apiVersion: v2
name: tideline
description: A home-feed backend. Bring your own PostgreSQL, Kafka, Redis and OpenID Connect provider.
version: 0.3.0
appVersion: 0.3.0
kubeVersion: ">=1.27.0-0"

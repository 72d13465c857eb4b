# An installation with every part of the chart in use. The build renders and checks it.
image:
  repository: registry.example.com/tideline
  tag: 0.3.0
  pullSecrets: [registry-login]

auth:
  issuer: https://login.example.com
  jwksUrl: https://login.example.com/keys
  audienceClaim: client_id
  identityIssuer: https://accounts.example.com

databases:
  posts: jdbc:postgresql://posts.db.example.com/posts?sslmode=verify-full&sslrootcert=/etc/tideline/ca/postgres.pem
  graph: jdbc:postgresql://graph.db.example.com/graph?sslmode=verify-full&sslrootcert=/etc/tideline/ca/postgres.pem

kafka:
  bootstrapServers: kafka-1.example.com:9093,kafka-2.example.com:9093
  tls: true
  saslMechanism: SCRAM-SHA-512

storage:
  bucket: tideline-images
  publicUrl: https://cdn.example.com
  region: eu-west-1
  endpoint: https://s3.internal.example.com
  uploadEndpoint: https://s3.example.com

serverKeys:
  enabled: true

events:
  enabled: true
  webhookUrl: https://backend.example.com/tideline

cors:
  origins: [https://app.example.com, https://admin.example.com]

rateLimits: {enabled: true, reads: 1200, writes: 300, period: 1m}

secrets:
  name: tideline
  kafkaPassword: {name: tideline-kafka-user, key: password}

certificateAuthorities:
  secret: tideline-ca
  kafkaKey: kafka.pem

settings:
  FEED_CAP: 500
  FEED_PULL_THRESHOLD: 1000000
  FEED_INACTIVE_AFTER: 30d
  FEED_BURST_POSTS: 20
  FEED_BURST_DELAY: 10m
  MANAGEMENT_OPENTELEMETRY_TRACING_EXPORT_OTLP_ENDPOINT: https://traces.example.com/v1/traces
  MANAGEMENT_TRACING_SAMPLING_PROBABILITY: 0.01

secretSettings:
  MANAGEMENT_OPENTELEMETRY_TRACING_EXPORT_OTLP_HEADERS_AUTHORIZATION: {key: traces-authorization}

services:
  post-service:
    serviceAccountName: tideline-posts
  feed-service:
    replicas: 4
    resources:
      requests: {cpu: 2}
    settings:
      MANAGEMENT_TRACING_SAMPLING_PROBABILITY: 0
  fanout-worker:
    podAnnotations: {example.com/team: feeds}
    nodeSelector: {example.com/pool: batch}
    tolerations: [{key: example.com/spot, operator: Exists}]

ingress:
  host: api.example.com
  className: traefik
  tlsSecret: api-example-com
  annotations: {cert-manager.io/cluster-issuer: public}

autoscaling:
  enabled: true

prometheus:
  enabled: true
  labels: {release: prometheus}

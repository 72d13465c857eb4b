# docs/kubernetes.md explains the installation, and example-values.yaml shows one.

image:
  # Required. A service's image is <repository>/<service>:<tag>.
  repository: ""
  tag: ""
  pullSecrets: []

auth:
  # Required: the `iss` of users' tokens.
  issuer: ""
  audience: tideline
  # The claim that holds the audience, if it is not `aud`.
  audienceClaim: ""
  # After the provider has moved to another address: the issuer that the accounts were made under.
  identityIssuer: ""
  # Without it, OpenID discovery at the issuer finds the keys.
  jwksUrl: ""

# Required: JDBC URLs of two separate databases, without user or password.
databases:
  posts: ""
  graph: ""

kafka:
  # Required. KEDA connects from its own namespace, so use full host names.
  bootstrapServers: ""
  # Starts the name of every topic and consumer group. Give each installation on one Kafka its own.
  prefix: tideline
  partitions: 12
  tls: false
  # Empty for none, or PLAIN, SCRAM-SHA-256 or SCRAM-SHA-512.
  saslMechanism: ""

# The S3-compatible store for images. Without a bucket, images are off.
storage:
  bucket: ""
  # Required with a bucket: the bucket's root, or a CDN in front of it, as apps reach it.
  publicUrl: ""
  region: us-east-1
  # As post-service reaches the store. Empty for AWS.
  endpoint: ""
  # As apps reach the store, if that differs.
  uploadEndpoint: ""
  # Gives each image the ACL public-read, for a store that has no bucket policies.
  publicAcl: false
  # With false, the keys are not read from the Secret, and the AWS SDK looks for the pod's own credentials.
  keysFromSecret: true

# Lets your backend act for users and call /admin, with the keys in secrets.serverKeys.
serverKeys:
  enabled: false

# Public events, in the Kafka topic tideline.events. A webhook turns them on too.
events:
  enabled: false
  # Workers post each event here, signed with secrets.webhookSecret.
  webhookUrl: ""

cors:
  # The web origins whose pages may call the API, or ["*"]. Native apps need none.
  origins: []

# Per user. What is left out has the services' default: {enabled: true, reads: 600, writes: 300, period: 1m}.
rateLimits: {}

# The chart makes no Secret. Each entry is a key of the Secret `name`, unless it has a `name` of its own.
secrets:
  name: ""
  serviceCredential: {key: service-credential}
  operatorCredential: {key: operator-credential}
  redisUrl: {key: redis-url}
  postsUsername: {key: posts-username}
  postsPassword: {key: posts-password}
  graphUsername: {key: graph-username}
  graphPassword: {key: graph-password}
  # Read only with serverKeys.enabled. One or more, with commas between.
  serverKeys: {key: server-keys}
  # Read only with events.webhookUrl.
  webhookSecret: {key: webhook-secret}
  # These two are read only with kafka.saslMechanism.
  kafkaUsername: {key: kafka-username}
  kafkaPassword: {key: kafka-password}
  # These two are read only with storage.bucket and storage.keysFromSecret.
  storageAccessKey: {key: storage-access-key}
  storageSecretKey: {key: storage-secret-key}

certificateAuthorities:
  # A Secret with one PEM certificate in each key. It is mounted at /etc/tideline/ca, and the JVMs trust all of it.
  secret: ""
  # The key that KEDA should verify Kafka with.
  kafkaKey: ""

# Further variables for all services, such as FEED_CAP: 500. See docs/settings.md.
settings: {}
# The same from Secrets: VARIABLE: {name: ..., key: ...}.
secretSettings: {}

# What each service has unless its entry under `services` says otherwise.
defaults:
  replicas: 2
  resources:
    requests: {cpu: 500m, memory: 1Gi}
    limits: {memory: 1Gi}
  javaOptions: -XX:MaxRAMPercentage=60 -XX:MetaspaceSize=256m -XX:+ExitOnOutOfMemoryError
  # In place of image.tag, so that an upgrade can take one service at a time.
  imageTag: ""
  # How long a start may take, database migrations included.
  startupSeconds: 300
  # An existing ServiceAccount, such as one that grants post-service its bucket.
  serviceAccountName: ""
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []

# An entry takes the keys of `defaults`, and `settings` and `secretSettings` of its own.
services:
  post-service: {}
  follow-service: {}
  feed-service: {}
  fanout-worker: {}

ingress:
  enabled: true
  # Required while enabled.
  host: ""
  className: ""
  tlsSecret: ""
  # Also offers /admin, for a backend or an import from outside the cluster. It needs serverKeys.enabled.
  admin: false
  annotations: {}

# Scales fanout-worker on consumer lag, in place of its `replicas`. Needs KEDA.
autoscaling:
  enabled: false
  minReplicas: 2
  maxReplicas: 12
  # How many waiting events call for one worker. An event on a chunk lane is thousands of feeds.
  lagPerWorker:
    invalidations: 2000
    posts: 200
    online-chunks: 20
    chunks: 20
    feed-work: 500
    imports: 50
    import-chunks: 200

# Needs the Prometheus Operator.
prometheus:
  enabled: false
  # The labels by which your Prometheus selects PodMonitors and PrometheusRules.
  labels: {}
  # --set-file prometheus.rules=deploy/monitoring/alerts.yml
  rules: ""

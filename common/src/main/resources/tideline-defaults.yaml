# The defaults of all four services. Environment variables override any of it.
spring:
  main.banner-mode: off
  autoconfigure.exclude:
    # ProblemAdvice and ProblemValve answer all errors.
    - org.springframework.boot.webmvc.autoconfigure.error.ErrorMvcAutoConfiguration
    - org.springframework.boot.security.autoconfigure.UserDetailsServiceAutoConfiguration
  threads.virtual.enabled: true # from JDK 21 on
  task.scheduling.pool.size: 4
  lifecycle.timeout-per-shutdown-phase: 10s
  jackson.property-naming-strategy: SNAKE_CASE
  web.resources.add-mappings: false
  servlet.multipart.enabled: false
  mvc:
    formcontent.filter.enabled: false
    servlet.load-on-startup: 1
  data.jdbc.dialect: postgresql
  datasource.hikari:
    connection-timeout: 3000
    validation-timeout: 1000
    # A frozen process must not keep its locks, and compiling a query takes longer than running any of ours.
    connection-init-sql: set statement_timeout = '10s'; set idle_in_transaction_session_timeout = '20s'; set jit = off
    data-source-properties:
      socketTimeout: 15
      # After a failover the old primary may answer again, as a standby.
      targetServerType: primary
      # Postgres's details quote the row, which would put users' text in the log.
      logServerErrorDetail: false
  # Migrations may take long, so they get a connection without those time-outs.
  flyway:
    url: ${spring.datasource.url}
    user: ${spring.datasource.username:}
    password: ${spring.datasource.password:}
  kafka:
    properties:
      socket.connection.setup.timeout.ms: 3000
      socket.connection.setup.timeout.max.ms: 5000
    admin:
      auto-create: false
      operation-timeout: 5s
      properties:
        # Closing an admin client waits for its calls, which by default may take a minute.
        request.timeout.ms: 3000
        default.api.timeout.ms: 4000
    producer:
      acks: all
      key-serializer: org.apache.kafka.common.serialization.ByteArraySerializer
      value-serializer: org.apache.kafka.common.serialization.ByteArraySerializer
      properties:
        # A Kafka that comes back empty gives out producer IDs again, and would drop a new event as the repeat of another
        # producer's. Events may come twice and in any order anyway.
        enable.idempotence: false
        max.block.ms: 3000
        request.timeout.ms: 4000
        delivery.timeout.ms: 8000

server:
  # Some identity providers issue large tokens.
  max-http-request-header-size: 32KB
  tomcat:
    # Before JDK 21 a request in one of the two shared queues holds a thread, and so does a reply that is read slowly. Some must be
    # left to refuse the rest, and for internal calls.
    threads.max: 1400
    accept-count: 4096
    # Longer than a load balancer keeps an idle connection, or it would send a request into one that is being closed.
    keep-alive-timeout: 620s
    # Each request in hand has tens of kilobytes of buffers. Beyond this many they would be thrown away and made anew.
    processor-cache: 800
  compression:
    enabled: true
    mime-types: application/json, application/problem+json
    min-response-size: 1KB

management:
  server.port: 8081
  endpoints.web.exposure.include: health, info, prometheus, feeds, warmup, deadletters, threshold, pulled, posts, users
  endpoint.health:
    show-components: always
    probes:
      enabled: true
      add-additional-paths: true
    status.order: down, out-of-service, degraded, up, unknown
    # A process is restarted for a thread that has died, never for a server that is away.
    group.liveness:
      include: livenessState, relay, lanes, webhooks
      additional-path: server:/livez
    group.readiness:
      include: readinessState, redisSetup
      additional-path: server:/readyz
    validate-group-membership: false
  metrics.distribution.slo.http.server.requests: 5ms, 10ms, 25ms, 50ms, 100ms, 200ms, 500ms, 1s, 2500ms, 5s
  metrics.distribution.slo.tideline.requests.wait: 100ms
  # Prometheus before 2.43 fails a scrape that has them.
  tracing.exemplars.include: none
  observations.enable:
    spring.security: false
    tasks.scheduled: false

logging.structured.format.console: ecs
logging.level:
  org.apache.kafka: warn
  # A call that fails for good is logged where it is answered.
  org.apache.hc.client5.http.impl.classic.HttpRequestRetryExec: warn
  # These two would repeat a request's address or headers in the log.
  org.springframework.web.servlet.PageNotFound: error
  org.apache.coyote.http11.Http11Processor: warn

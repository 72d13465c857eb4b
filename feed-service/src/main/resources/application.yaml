spring:
  application.name: feed-service
  config.import: classpath:tideline-defaults.yaml

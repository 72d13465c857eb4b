spring:
  application.name: follow-service
  config.import: classpath:tideline-defaults.yaml

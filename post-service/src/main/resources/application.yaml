spring:
  application.name: post-service
  config.import: classpath:tideline-defaults.yaml

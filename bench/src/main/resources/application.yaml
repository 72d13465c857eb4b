spring:
  application.name: baselines
  config.import: classpath:tideline-defaults.yaml

# For the compose profile `monitoring`.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: tideline
    metrics_path: /actuator/prometheus
    # Docker answers a service's name with the address of each of its containers, so scaled workers are found.
    dns_sd_configs:
      - names: [post-service, follow-service, feed-service, fanout-worker]
        type: A
        port: 8081
        refresh_interval: 10s
    relabel_configs:
      - {source_labels: [__meta_dns_name], target_label: service}

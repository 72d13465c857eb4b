apiVersion: 1
providers:
  - name: tideline
    type: file
    options: {path: /etc/grafana/dashboards}

{{- if .Values.prometheus.enabled }}
{{- $metadata := include "tideline.metadata" (list $ "monitoring") | fromYaml }}
{{- $_ := merge $metadata.labels .Values.prometheus.labels }}
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  {{- toYaml $metadata | nindent 2 }}
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: tideline
      app.kubernetes.io/instance: {{ quote .Release.Name }}
  podMetricsEndpoints:
    - port: management
      path: /actuator/prometheus
      interval: 15s
      # The alerts and the dashboard select by these two labels.
      relabelings:
        - {action: replace, targetLabel: job, replacement: tideline}
        - {action: replace, targetLabel: service, sourceLabels: [__meta_kubernetes_pod_container_name]}
{{- with .Values.prometheus.rules }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- toYaml $metadata | nindent 2 }}
spec:
  {{- nindent 2 . }}
{{- end }}
{{- end }}

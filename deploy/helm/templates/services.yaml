{{- /* Nothing calls a worker, and no Service has the management port. */}}
{{- range $service, $_ := omit .Values.services "fanout-worker" }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "tideline.metadata" (list $ $service) | nindent 2 }}
spec:
  selector:
    {{- include "tideline.selector" (list $ $service) | nindent 4 }}
  ports:
    - {name: http, port: 8080, targetPort: http}
{{- end }}

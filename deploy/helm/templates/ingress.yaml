{{- if .Values.ingress.enabled }}
{{- $host := required "ingress.host is required: the API's host name. Or set ingress.enabled to false" .Values.ingress.host }}
{{- $routes := dict
  "post-service" (list "/posts" "/images")
  "follow-service" (list "/users" "/follows" "/blocks" "/mutes" "/hidden")
  "feed-service" (list "/feed") }}
{{- if .Values.ingress.admin }}
  {{- if not (.Values.serverKeys).enabled }}
    {{- fail "ingress.admin needs serverKeys.enabled: without a key, /admin refuses everybody" }}
  {{- end }}
  {{- $_ := set $routes "post-service" (append (get $routes "post-service") "/admin/posts") }}
  {{- $_ = set $routes "follow-service" (append (get $routes "follow-service") "/admin") }}
{{- end }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "tideline.metadata" (list $ "api") | nindent 2 }}
  {{- with .Values.ingress.annotations }}
  annotations: {{ toJson . }}
  {{- end }}
spec:
  {{- with .Values.ingress.className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- with .Values.ingress.tlsSecret }}
  tls:
    - hosts: [{{ quote $host }}]
      secretName: {{ quote . }}
  {{- end }}
  rules:
    - host: {{ quote $host }}
      http:
        paths:
          {{- range $service, $prefixes := $routes }}
          {{- range $prefixes }}
          - path: {{ . }}
            pathType: Prefix
            backend:
              service:
                name: {{ include "tideline.name" (list $ $service) }}
                port: {name: http}
          {{- end }}
          {{- end }}
{{- end }}

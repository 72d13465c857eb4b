{{/* Each takes (list $ service). */}}

{{- define "tideline.name" -}}
{{ (first .).Release.Name }}-{{ last . }}
{{- end }}

{{- define "tideline.selector" -}}
app.kubernetes.io/name: tideline
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{- define "tideline.metadata" -}}
name: {{ include "tideline.name" . }}
namespace: {{ (first .).Release.Namespace | quote }}
labels:
  {{- include "tideline.selector" . | nindent 2 }}
{{- end }}

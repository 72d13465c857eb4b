{{/* What a pod's containers have in common. Takes (list $ service options). */}}
{{- define "tideline.container" -}}
{{- $values := (first .).Values }}
{{- $repository := required "image.repository is required: where you pushed the four images" $values.image.repository }}
{{- $tag := required "image.tag is required: the tag of the four images" $values.image.tag -}}
image: {{ printf "%s/%s:%s" $repository (index . 1) (default $tag (last .).imageTag) | quote }}
resources:
  {{- toYaml (last .).resources | nindent 2 }}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
volumeMounts:
  - {name: tmp, mountPath: /tmp}
  {{- if $values.certificateAuthorities.secret }}
  - {name: ca, mountPath: /etc/tideline/ca, readOnly: true}
  {{- end }}
{{- end }}

{{- range $service, $own := .Values.services }}
{{- $id := list $ $service }}
{{- $shared := deepCopy (pick $.Values "settings" "secretSettings") }}
{{- $options := mergeOverwrite $shared (deepCopy $.Values.defaults) $own }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "tideline.metadata" $id | nindent 2 }}
spec:
  {{- if not (and $.Values.autoscaling.enabled (eq $service "fanout-worker")) }}
  replicas: {{ $options.replicas }}
  {{- end }}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 25%}
  selector:
    matchLabels:
      {{- include "tideline.selector" $id | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "tideline.selector" $id | nindent 8 }}
      {{- with $options.podAnnotations }}
      annotations: {{ toJson . }}
      {{- end }}
    spec:
      {{- with $options.serviceAccountName }}
      serviceAccountName: {{ quote . }}
      {{- end }}
      automountServiceAccountToken: false
      # Their variables would begin with the release's name, and could be taken for TIDELINE_* or FEED_* settings.
      enableServiceLinks: false
      # The pause before the stop, and up to 10 s each for requests, consumers and the relay.
      terminationGracePeriodSeconds: 45
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      {{- with $.Values.image.pullSecrets }}
      imagePullSecrets:
        {{- range . }}
        - name: {{ quote . }}
        {{- end }}
      {{- end }}
      {{- with $options.nodeSelector }}
      nodeSelector: {{ toJson . }}
      {{- end }}
      {{- with $options.tolerations }}
      tolerations: {{ toJson . }}
      {{- end }}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "tideline.selector" $id | nindent 14 }}
      volumes:
        - {name: tmp, emptyDir: {}}
      {{- with $.Values.certificateAuthorities.secret }}
        - {name: ca, secret: {secretName: {{ quote . }}}}
      initContainers:
        - name: trust-store
          {{- include "tideline.container" (append $id $options) | nindent 10 }}
          command:
            - sh
            - -ec
            - |
              cat "$JAVA_HOME/lib/security/cacerts" >/tmp/cacerts
              for file in /etc/tideline/ca/*; do
                keytool -importcert -noprompt -keystore /tmp/cacerts -storepass changeit -alias "$file" -file "$file"
              done
      {{- end }}
      containers:
        - name: {{ $service }}
          {{- include "tideline.container" (append $id $options) | nindent 10 }}
          env:
            {{- include "tideline.environment" (append $id $options) | trim | nindent 12 }}
          ports:
            - {name: http, containerPort: 8080}
            - {name: management, containerPort: 8081}
          startupProbe:
            httpGet: {path: /livez, port: http}
            periodSeconds: 5
            timeoutSeconds: 3
            failureThreshold: {{ div $options.startupSeconds 5 }}
          livenessProbe:
            httpGet: {path: /livez, port: http}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 5
            timeoutSeconds: 3
          {{- if ne $service "fanout-worker" }}
          # Requests keep coming until every proxy has heard that the pod is going.
          lifecycle:
            preStop:
              exec: {command: [sleep, "5"]}
          {{- end }}
{{- end }}

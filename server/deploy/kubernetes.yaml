# Daemons that scale with their load, over one store. Set the image, both host names, the proxies'
# network and a storage class that many nodes can write, then:
#   kubectl create secret generic scrolld --from-literal=token=...
#   kubectl apply -f server/deploy/kubernetes.yaml
# Inline links are up to 32 KiB long, and ingress-nginx stops at 8 unless its own ConfigMap says more:
#   kubectl -n ingress-nginx patch configmap ingress-nginx-controller \
#     -p '{"data": {"large-client-header-buffers": "4 40k"}}'
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: scrolld-store
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests:
      storage: 2Gi
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: scrolld
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: scrolld}
  template:
    metadata:
      labels: {app.kubernetes.io/name: scrolld}
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8080"
    spec:
      # Else the Service below would set SCROLLD_PORT to tcp://ADDRESS:80.
      enableServiceLinks: false
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 40
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: scrolld
          image: scrolld:0.2.0
          ports:
            - {name: http, containerPort: 8080}
          env:
            - name: SCROLLD_TOKEN
              valueFrom:
                secretKeyRef: {name: scrolld, key: token, optional: true}
            # The network of the ingress controller's pods.
            - name: SCROLLD_PROXIES
              value: 10.0.0.0/8
            # A pod sees all of its node's processors, whatever its limit.
            - name: SCROLLD_THREADS
              valueFrom:
                resourceFieldRef: {resource: limits.cpu}
          resources:
            # Over the bound that docs/deployment.md works out. Each processor more adds a worker.
            requests: {cpu: "1", memory: 3Gi}
            limits: {cpu: "2", memory: 3Gi}
          readinessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
          livenessProbe:
            httpGet: {path: /healthz, port: http}
          lifecycle:
            # It goes on serving until the ingress has stopped sending to it.
            preStop:
              exec: {command: [sleep, "5"]}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: store, mountPath: /data}
      volumes:
        - name: store
          persistentVolumeClaim: {claimName: scrolld-store}
---
apiVersion: v1
kind: Service
metadata:
  name: scrolld
spec:
  selector: {app.kubernetes.io/name: scrolld}
  ports:
    - {name: http, port: 80, targetPort: http}
---
# The same pods again, since ingress-nginx has one way of balancing for each Service.
apiVersion: v1
kind: Service
metadata:
  name: scrolld-links
spec:
  selector: {app.kubernetes.io/name: scrolld}
  ports:
    - {name: http, port: 80, targetPort: http}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: scrolld
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: scrolld}
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 70}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: scrolld
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: scrolld}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: scrolld
  # POSTs share a few URLs, so they go to each pod in turn.
  annotations:
    nginx.ingress.kubernetes.io/proxy-body-size: 17m
spec:
  rules:
    - host: scrolld.example.com
      http:
        # All but /healthz and /metrics.
        paths:
          - {path: /, pathType: Exact, backend: &backend {service: {name: scrolld, port: {name: http}}}}
          - {path: /tutorial, pathType: Exact, backend: *backend}
          - {path: /web, pathType: Prefix, backend: *backend}
          - {path: /v1, pathType: Prefix, backend: *backend}
          - {path: /v1/stored, pathType: Exact, backend: *backend}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: scrolld-links
  # With ingress-nginx, a link always goes to the same pod, whose cache then has it.
  annotations:
    nginx.ingress.kubernetes.io/upstream-hash-by: $request_uri
spec:
  rules:
    - host: scrolld.example.com
      http:
        paths:
          - path: /v1/inline
            pathType: Prefix
            backend: &links {service: {name: scrolld-links, port: {name: http}}}
          - {path: /v1/presets, pathType: Prefix, backend: *links}
          - {path: /v1/stored, pathType: Prefix, backend: *links}

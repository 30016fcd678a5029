# For a CloudNativePG Cluster named "shop", the two Secrets that it creates work as they are.
apiVersion: loadjob.dev/v1alpha1
kind: LoadJob
metadata:
  name: products
spec:
  source:
    http: {url: "https://files.example.com/products.csv"}
  target:
    secretName: shop-app
    # With a CA, the server's certificate and host name are verified. Only ca.crt is mounted, never the CA's key.
    caSecretName: shop-ca
    table: products
  mode: Upsert

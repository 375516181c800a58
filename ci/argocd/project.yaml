# The hook's role, for the AppProject "default". For another project, change both names.
apiVersion: argoproj.io/v1alpha1
kind: AppProject
metadata:
  name: default
spec:
  roles:
    - name: quorate
      policies:
        - p, proj:default:quorate, applications, get, default/*, allow

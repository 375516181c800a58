env: retired

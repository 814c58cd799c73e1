findings: [{pattern: go.test-hung}]
verdict: upstream

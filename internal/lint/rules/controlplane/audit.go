package controlplane

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/staging/src/k8s.io/apiserver/pkg/server/options/audit.go

func (c command) audit() {
	if c.filled("audit-log-path") != nil {
		c.auditBackend("audit-log-")
		c.choice("audit-log-format", "json", "legacy")
		c.within(limit{"audit-log-maxage", 0, unlimited}, limit{"audit-log-maxbackup", 0, unlimited}, limit{"audit-log-maxsize", 0, unlimited})
	}
	if c.filled("audit-webhook-config-file") != nil {
		c.auditBackend("audit-webhook-")
	}
	c.idle("audit-log-path", "audit-policy-file")
	c.idle("audit-webhook-config-file", "audit-policy-file")
	if c.filled("audit-policy-file") != nil && c.lacks("audit-webhook-config-file") {
		c.idle("audit-policy-file", "audit-log-path")
	}
}

// auditBackend checks the flags of a backend that is in use. Those of another are not looked at.
func (c command) auditBackend(prefix string) {
	c.choice(prefix+"mode", "batch", "blocking", "blocking-strict")
	c.choice(prefix+"version", "audit.k8s.io/v1")
	event, batch := prefix+"truncate-max-event-size", prefix+"truncate-max-batch-size"
	c.within(limit{event, 1, unlimited})
	if at := c.firstGiven(batch, event); at != nil {
		eventSize, knowsEvent := c.number(event)
		if batchSize, knowsBatch := c.number(batch); knowsEvent && knowsBatch && batchSize < eventSize {
			c.Report(conflictingFlags, at, "'%s' is below '%s'", batch, event).Remedy("let a batch hold at least one event")
		}
	}
	if c.text(prefix+"mode") != "batch" {
		return
	}
	c.within(limit{prefix + "batch-buffer-size", 1, unlimited}, limit{prefix + "batch-max-size", 1, unlimited})
	if throttle := prefix + "batch-throttle-enable"; c.IsOn(throttle) {
		for _, flag := range []string{prefix + "batch-throttle-qps", prefix + "batch-throttle-burst"} {
			c.within(limit{flag, aboveZero, unlimited})
			// The log's defaults are zero.
			if rate, _ := c.number(flag); !c.Has(flag) && rate == 0 {
				c.Report(missingFlag, c.Value(throttle), "throttling needs the flag '%s'", flag).Remedy("set it above zero").Unless(c.Patched())
			}
		}
	}
}

package ansible

func clusterModules() []Module { return nil }

package ansible

func preflightModules() []Module { return nil }

package settings

func searchRows() []Setting { return nil }

// Search holds the settings of explore.
type Search struct{}

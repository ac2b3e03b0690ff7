package direct

import "time"

func (t *Target) Length() time.Duration { return 0 }

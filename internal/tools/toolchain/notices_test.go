package toolchain

import (
	"testing"
	"testing/fstest"
)

func TestModuleWithoutLicenceIsRefused(t *testing.T) {
	if _, err := licences(fstest.MapFS{"README": {}}); err == nil {
		t.Error("got no error")
	}
}

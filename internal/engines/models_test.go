package engines

import "testing"

func modelChecks(t *testing.T) []check { return nil }

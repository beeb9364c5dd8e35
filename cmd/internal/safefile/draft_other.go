//go:build !linux

package safefile

var createDraft = createNamed

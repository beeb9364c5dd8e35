//go:build !unix

package main

import "os"

// peakBytes is unknown here, which is shown as a dash and meets no target.
func peakBytes(*os.ProcessState) int64 { return 0 }

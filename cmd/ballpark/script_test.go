package main

import (
	"errors"
	"os"
	"os/exec"
	"path"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/ballpark-go/ballpark/internal/fixture"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"ballpark": main})
}

// TestScripts runs the scenarios in testdata/script. $ROOT is the top of the checkout, and beside
// testscript's own commands they have:
//
//	shared FILE       copies a file of ../shared into the work folder, or skips the scenario
//	needs PROGRAM     skips the scenario unless the program is installed
//	exits N ARGS...   runs ballpark, which must fail with status N and one line on standard error
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		UpdateScripts:       os.Getenv("UPDATE") != "",
		Setup: func(env *testscript.Env) error {
			env.Setenv("ROOT", fixture.Root())
			env.Values[testKey{}] = env.T()
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"shared": copyShared,
			"needs":  func(ts *testscript.TestScript, _ bool, args []string) { fixture.Program(testOf(ts), args[0]) },
			"exits":  checkExit,
		},
	})
}

type testKey struct{}

func testOf(ts *testscript.TestScript) testing.TB { return ts.Value(testKey{}).(testing.TB) }

func copyShared(ts *testscript.TestScript, _ bool, args []string) {
	data, err := os.ReadFile(fixture.Shared(testOf(ts), args[0]))
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(path.Base(args[0])), data, 0o644))
}

func checkExit(ts *testscript.TestScript, _ bool, args []string) {
	var exit *exec.ExitError
	if err := ts.Exec("ballpark", args[1:]...); !errors.As(err, &exit) || strconv.Itoa(exit.ExitCode()) != args[0] {
		ts.Fatalf("got %v, want exit status %s", err, args[0])
	}
	if lines := strings.Count(ts.ReadFile("stderr"), "\n"); lines != 1 {
		ts.Fatalf("got %d lines on standard error, want one", lines)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

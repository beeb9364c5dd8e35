GOOS := $(shell go env GOOS)
COMMAND := bin/ballpark$(shell go env GOEXE)
LIBRARY := bin/ballpark$(if $(filter windows,$(GOOS)),.dll,$(if $(filter darwin,$(GOOS)),.dylib,.so))

# The extension takes only its headers from mattn/go-sqlite3: a second SQLite in a process corrupts files.
LOADABLE = CGO_CPPFLAGS="'-I$(shell go mod download github.com/mattn/go-sqlite3 && go list -m -f '{{.Dir}}' github.com/mattn/go-sqlite3)'"

export CGO_ENABLED := 1

# Go knows what is up to date, so every target always runs.
.PHONY: all command library test check-windows clean

all: command library

command:
	go build -o $(COMMAND) ./cmd/ballpark

library:
	$(LOADABLE) go build -tags loadable -buildmode=c-shared -o $(LIBRARY) ./cmd/libballpark
	rm -f $(basename $(LIBRARY)).h

test:
	go test ./...

# Cross-compiles with mingw-w64, and checks that the extension exports its entry point.
check-windows:
	GOOS=windows GOARCH=amd64 CC=x86_64-w64-mingw32-gcc $(MAKE) all
	x86_64-w64-mingw32-objdump -p bin/ballpark.dll | grep -w sqlite3_ballpark_init

clean:
	rm -rf bin

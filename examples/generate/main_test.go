package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestTheDataIsCurrent(t *testing.T) {
	for name, want := range files() {
		got, err := os.ReadFile(filepath.Join("..", "data", name))
		if err != nil || string(got) != want {
			t.Errorf("%s is stale (%v): run go generate ./examples/...", name, err)
		}
	}
}

package main

import (
	"os"
	"strings"
	"testing"
)

func Example() {
	main()
	// Output:
	// particle 1 arrived after 2.40 s
	// particle 0 arrived after 4.40 s
	// {10 12 0}
}

func TestReadmeShowsThisProgram(t *testing.T) {
	read := func(path string) string {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	_, program, _ := strings.Cut(read("main.go"), "\n")
	if !strings.Contains(read("../../README.md"), program) {
		t.Error("the README's program differs from main.go")
	}
}

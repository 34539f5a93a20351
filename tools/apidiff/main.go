// Command apidiff fails if a module's API would break a program that was written
// against its release:
//
//	apidiff BASELINE FOLDER
//
// The baseline is a folder with a file for each package, written by
// golang.org/x/exp/cmd/apidiff, and the comparison is that command's too. The one
// difference is that a type may move to an internal package and leave an alias
// behind, since its callers then still compile.
package main

import (
	"bytes"
	"fmt"
	"go/token"
	"go/types"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/go/gcexportdata"
	"golang.org/x/tools/go/packages"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: apidiff BASELINE FOLDER")
	}
	present, err := loadModule(os.Args[2])
	if err != nil {
		log.Fatal(err)
	}
	released, err := readBaseline(os.Args[1], present.Path)
	if err != nil {
		log.Fatal(err)
	}
	if found := breaks(released, present); len(found) > 0 {
		log.Fatalf("These changes break programs that use the release:\n%s", strings.Join(found, "\n"))
	}
	fmt.Printf("The API of the %d released packages is unbroken.\n", len(released.Packages))
}

// breaks lists the incompatible changes.
func breaks(released, present *apidiff.Module) (found []string) {
	for _, old := range released.Packages {
		for _, now := range present.Packages {
			if now.Path() == old.Path() {
				undoMoves(old, now)
			}
		}
	}
	for _, change := range apidiff.ModuleChanges(released, present).Changes {
		if !change.Compatible {
			found = append(found, change.Message)
		}
	}
	return found
}

// undoMoves gives each type that has moved behind an alias its released name and
// package again. Otherwise apidiff would report the move, and would not go on to
// compare the type's fields and methods.
func undoMoves(old, now *types.Package) {
	for _, name := range old.Scope().Names() {
		was, _ := old.Scope().Lookup(name).(*types.TypeName)
		alias, _ := now.Scope().Lookup(name).(*types.TypeName)
		if was == nil || alias == nil || was.IsAlias() || !was.Exported() {
			continue
		}
		moved, ok := types.Unalias(alias.Type()).(*types.Named)
		if ok && moved.Obj().Pkg() != nil && isInternal(moved.Obj().Pkg()) {
			*moved.Obj() = *types.NewTypeName(alias.Pos(), now, name, moved.Origin())
		}
	}
}

func isInternal(p *types.Package) bool {
	return slices.Contains(strings.Split(p.Path(), "/"), "internal")
}

// readBaseline reads the files in a folder. Each holds a line with a package's
// import path, and then its export data.
func readBaseline(folder, modulePath string) (*apidiff.Module, error) {
	files, _ := filepath.Glob(filepath.Join(folder, "*.api"))
	if len(files) == 0 {
		return nil, fmt.Errorf("%s holds no .api files", folder)
	}
	module := &apidiff.Module{Path: modulePath}
	for _, file := range files {
		contents, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		path, data, _ := bytes.Cut(contents, []byte("\n"))
		p, err := gcexportdata.Read(bytes.NewReader(data), token.NewFileSet(), map[string]*types.Package{}, string(path))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		module.Packages = append(module.Packages, p)
	}
	return module, nil
}

func loadModule(folder string) (*apidiff.Module, error) {
	const mode = packages.NeedName | packages.NeedTypes | packages.NeedImports | packages.NeedModule
	loaded, err := packages.Load(&packages.Config{Dir: folder, Mode: mode}, "./...")
	if err != nil {
		return nil, err
	}
	if len(loaded) == 0 || packages.PrintErrors(loaded) > 0 {
		return nil, fmt.Errorf("%s holds no module that builds", folder)
	}
	module := &apidiff.Module{Path: loaded[0].Module.Path}
	for _, p := range loaded {
		if !isInternal(p.Types) {
			module.Packages = append(module.Packages, p.Types)
		}
	}
	return module, nil
}

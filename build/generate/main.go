// Command generate writes the Go client and the TypeScript API from the
// services in internal/api, so that a method is written once. Run it from the
// module's root.
package main

import (
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"log"
	"os"
	"slices"

	"golang.org/x/tools/go/packages"
)

type service struct {
	Name, Doc string
	Methods   []method
}

// method has a nil Param or Result where it takes or returns none.
type method struct {
	Name, Doc     string
	Param, Result types.Type
}

func main() {
	if err := generate(); err != nil {
		log.Fatal(err)
	}
}

func generate() error {
	services, err := load()
	if err != nil {
		return err
	}
	client, err := goClient(services)
	if err != nil {
		return err
	}
	return errors.Join(
		os.WriteFile("internal/client/services_gen.go", client, 0o644),
		os.WriteFile("frontend/src/api/api.gen.ts", typeScript(services), 0o644),
	)
}

func load() ([]service, error) {
	// Export data leaves out constants that the API does not mention, unless their package is loaded too.
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes | packages.NeedSyntax},
		"parley/internal/api", "parley/internal/fault", "parley/internal/protocol", "parley/internal/provider", "parley/internal/timeline",
		"parley/internal/agent", "parley/internal/tool", "parley/internal/access")
	if err != nil {
		return nil, err
	}
	if n := packages.PrintErrors(loaded); n > 0 {
		return nil, fmt.Errorf("the API has %d errors", n)
	}
	api := loaded[slices.IndexFunc(loaded, func(p *packages.Package) bool { return p.Name == "api" })]
	docs := comments(api)
	var services []service
	for field := range api.Types.Scope().Lookup("Services").Type().Underlying().(*types.Struct).Fields() {
		named := field.Type().(*types.Named)
		s := service{Name: field.Name(), Doc: docs[int(named.Obj().Pos())]}
		for function := range named.Methods() {
			if !function.Exported() {
				continue
			}
			m := method{Name: function.Name(), Doc: docs[int(function.Pos())]}
			if params := function.Signature().Params(); params.Len() > 1 {
				m.Param = params.At(1).Type()
			}
			if results := function.Signature().Results(); results.Len() > 1 {
				m.Result = results.At(0).Type()
			}
			s.Methods = append(s.Methods, m)
		}
		services = append(services, s)
	}
	return services, nil
}

// comments maps the position of each declared name to its doc comment.
func comments(pkg *packages.Package) map[int]string {
	docs := map[int]string{}
	for _, file := range pkg.Syntax {
		for _, declaration := range file.Decls {
			switch d := declaration.(type) {
			case *ast.FuncDecl:
				docs[int(d.Name.Pos())] = d.Doc.Text()
			case *ast.GenDecl:
				docs[int(d.Specs[0].Pos())] = d.Doc.Text()
			}
		}
	}
	return docs
}

// Command typescript writes package wire's structs, enumerations and operations as TypeScript.
// Run it from the repository's root.
package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"log"
	"os"
	"path/filepath"
	"reflect"
	"strings"
)

func main() {
	specs, err := readSpecs("internal/wire")
	if err != nil {
		log.Fatal(err)
	}
	var out, ops strings.Builder
	out.WriteString("// Generated from internal/wire by `npm run build`. Do not edit.\n")
	for _, spec := range specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			out.WriteString(declaration(spec, specs))
		case *ast.ValueSpec:
			literal, isLiteral := spec.Values[0].(*ast.BasicLit)
			if op, ok := spec.Type.(*ast.IndexListExpr); ok {
				fmt.Fprintf(&ops, "  %s: { args: %s; result: %s };\n", literal.Value, typeOf(op.Indices[0]), typeOf(op.Indices[1]))
			} else if isLiteral && spec.Type == nil && spec.Names[0].IsExported() {
				fmt.Fprintf(&out, "\nexport const %s = %s;\n", spec.Names[0], literal.Value)
			}
		}
	}
	fmt.Fprintf(&out, "\nexport interface Ops {\n%s}\n", &ops)
	if err := os.WriteFile("client/src/wire.gen.ts", []byte(out.String()), 0o644); err != nil {
		log.Fatal(err)
	}
}

func readSpecs(folder string) ([]ast.Spec, error) {
	paths, err := filepath.Glob(filepath.Join(folder, "*.go"))
	if err != nil {
		return nil, err
	}
	var specs []ast.Spec
	for _, path := range paths {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.GenDecl); ok && (decl.Tok == token.TYPE || decl.Tok == token.CONST) {
				specs = append(specs, decl.Specs...)
			}
		}
	}
	return specs, nil
}

// declaration writes a struct as an interface, and any other type as the union of its constants.
func declaration(spec *ast.TypeSpec, all []ast.Spec) string {
	if spec.TypeParams != nil || !spec.Name.IsExported() {
		return ""
	}
	if object, ok := spec.Type.(*ast.StructType); ok {
		return interfaceOf(spec.Name.Name, object)
	}
	var members []string
	for _, other := range all {
		if constant, ok := other.(*ast.ValueSpec); ok && fmt.Sprint(constant.Type) == spec.Name.Name {
			members = append(members, constant.Values[0].(*ast.BasicLit).Value)
		}
	}
	if members == nil {
		members = []string{typeOf(spec.Type)}
	}
	return fmt.Sprintf("\nexport type %s = %s;\n", spec.Name, strings.Join(members, " | "))
}

// interfaceOf follows the json tags. A tstype tag overrides a field's type.
func interfaceOf(name string, object *ast.StructType) string {
	var fields strings.Builder
	var parents []string
	for _, field := range object.Fields.List {
		if len(field.Names) > 0 && !field.Names[0].IsExported() {
			continue
		}
		if field.Names == nil {
			parents = append(parents, typeOf(field.Type))
			continue
		}
		tag := reflect.StructTag(strings.Trim(field.Tag.Value, "`"))
		key, options, _ := strings.Cut(tag.Get("json"), ",")
		if options != "" {
			key += "?"
		}
		fieldType, overridden := tag.Lookup("tstype")
		if !overridden {
			fieldType = typeOf(field.Type)
		}
		fmt.Fprintf(&fields, "  %s: %s;\n", key, fieldType)
	}
	if parents != nil {
		name += " extends " + strings.Join(parents, ", ")
	}
	return fmt.Sprintf("\nexport interface %s {\n%s}\n", name, &fields)
}

func typeOf(expr ast.Expr) string {
	switch expr := expr.(type) {
	case *ast.StarExpr:
		return typeOf(expr.X)
	case *ast.ArrayType:
		return typeOf(expr.Elt) + "[]"
	case *ast.MapType:
		return fmt.Sprintf("Record<%s, %s>", typeOf(expr.Key), typeOf(expr.Value))
	case *ast.StructType:
		return "object"
	case *ast.Ident:
		switch expr.Name {
		case "int", "int64", "uint64", "float64":
			return "number"
		case "bool":
			return "boolean"
		}
		return expr.Name
	}
	return "unknown"
}

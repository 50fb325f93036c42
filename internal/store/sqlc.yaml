version: "2"
sql:
  - engine: sqlite
    schema: migrations
    queries: queries
    gen:
      go:
        package: db
        out: db
        output_db_file_name: db_gen.go
        output_models_file_name: models_gen.go
        omit_unused_structs: true
        query_parameter_limit: 4

INSERT INTO thematicfit_store.schema_version (version) VALUES ({version})
ON CONFLICT (only_row) DO UPDATE SET version = excluded.version;

-- Migration {revision}, unless the database already has it.
DO $migration$ BEGIN IF {is_due} THEN EXECUTE $ddl$
{ddl}
$ddl$; END IF; END $migration$;

-- Drop the internal functions that are no longer defined with these arguments and this result.
-- The others are replaced in place, so that queries under way do not lose them.
DO $$
DECLARE
    defined text[] := ARRAY[
        {headers}
    ];
    routine regprocedure;
BEGIN
    FOR routine IN
        SELECT oid FROM pg_proc
        WHERE pronamespace = 'thematicfit_store'::regnamespace AND prokind = 'f'
          AND pg_has_role(proowner, 'USAGE')
          AND lower(replace(
              format('%s(%s)', proname, pg_get_function_identity_arguments(oid))
              || coalesce('returns' || nullif(pg_get_function_result(oid), 'record'), ''), ' ', ''
          )) <> ALL (defined)
    LOOP
        BEGIN
            EXECUTE format('DROP ROUTINE %s', routine);
        EXCEPTION WHEN dependent_objects_still_exist THEN
            NULL;  -- somebody's view needs it
        END;
    END LOOP;
END $$;

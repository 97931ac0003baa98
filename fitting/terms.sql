-- The unweighted terms of each item that can be scored, as the measure itself computes them.
SELECT i.item - 1 AS item, i.slot, t.*
FROM thematicfit_store.new_request(:model, 'plausibility', 50, 2000, NULL) request,
     thematicfit_store.find_items(request, :verbs, :roles, :fillers) i,
     thematicfit_store.plausibility_terms(request.model_id, i.slot, ARRAY[i.word]) t
WHERE i.slot IS NOT NULL AND i.word IS NOT NULL
ORDER BY i.item

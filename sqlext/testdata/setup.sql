-- A synthetic history of 48 projects in two sectors, a backlog, and a model of each family.
CREATE TABLE history AS
  WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 48),
  drawn AS (
    SELECT i, 1 + i * 29 % 53 AS scale, 0.7 + i * 17 % 31 / 50.0 AS luck, iif(i % 2, 'bank', 'retail') AS sector FROM n),
  sized AS (
    SELECT *, 4 * (scale + i % 5) AS ei, 5 * (scale / 2 + i % 3) AS eo, 4 * (scale / 3 + i % 4) AS eq,
      10 * (1 + scale / 4) AS ilf, 7 * (i % 3) AS eif FROM drawn),
  summed AS (SELECT *, ei + eo + eq + ilf + eif AS fp FROM sized)
  SELECT 'P' || i AS name, sector, 2 + i % 7 AS team, fp, ei, eo, eq, ilf, eif, 0.9 + i % 5 / 20.0 AS vaf,
    CASE WHEN fp < 200 THEN 'small' WHEN fp < 400 THEN 'medium' ELSE 'large' END AS class,
    scale / 4 + i % 3 AS simple, scale / 3 + 1 AS average, scale / 5 + i % 2 AS complex, 6 + i % 7 AS uaw,
    0.8 + i % 4 / 20.0 AS tcf, 0.85 + i % 3 / 20.0 AS ecf,
    20 * scale + i AS classes, 110 * scale + 37 * (i % 9) AS visible_methods, 2 + i % 6 / 4.0 AS fields_per_class,
    round(1.3 * scale * luck, 1) AS kloc, round(fp * luck * iif(i % 2, 12, 6)) AS hours, 9 * fp AS quoted
  FROM summed;

CREATE TABLE backlog(name TEXT, sector TEXT, fp, team);
INSERT INTO backlog VALUES ('Portal', 'bank', 350, 6), ('Tills', 'retail', 350, 6), ('Ledger', 'bank', 120, 3);

CREATE TABLE ballpark_models(name TEXT PRIMARY KEY, model TEXT NOT NULL);
INSERT INTO ballpark_models
  SELECT 'delivery', ballpark_fit('auto', hours, 'fp', fp, 'team', team) FROM history UNION ALL
  SELECT 'sizes', smml_fit(class, ei, eo, eq, ilf, eif) FROM history UNION ALL
  SELECT 'points', fp_fit(hours, ei, eo, eq, ilf, eif, vaf) FROM history UNION ALL
  SELECT 'cases', ucp_fit(hours, simple, average, complex, uaw, tcf, ecf) FROM history WHERE rowid <= 12 UNION ALL
  SELECT 'code', java_kloc_fit(kloc, classes, visible_methods, fields_per_class) FROM history;

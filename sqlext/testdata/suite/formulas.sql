SELECT smml_class(40, 30, 20, 35, 5), ucp_effort(6, 10, 15, 9, 0.81, 0.84);
--> M1|4953.312

-- A number is an integer, a real or numeric text. A blank gives NULL, and is never zero.
SELECT size_class(column1) FROM (VALUES (4), (30.0), ('300'), (' 1e3 '), (''), ('  '), (NULL));
--> XXS
--> S
--> M2
--> L
--> NULL
--> NULL
--> NULL
SELECT size_class('1,200');
--! size_class: fp is "1,200"; give a number of 0 or more
SELECT smml_class(NULL, -3, 20, 35, 5);
--! smml_class: eo is -3; give a number of 0 or more

SELECT loc_class(9600), loc_class(9601), loc_class(960000), kloc_class(3.9), kloc_class(600);
--> Micro|Small|Large|Small|Very large

SELECT fp_complexity('EI', 4, 2), fp_complexity('ilf', 51, 1), fp_complexity('External output', 20, 2);
--> low|average|high
SELECT fp_points('EI', 16, 3), fp_points('EIF', 1, 1);
--> 6|5
SELECT fp_points('screen', 5, 2);
--! fp_points: type is "screen"; give EI, EO, EQ, ILF or EIF
SELECT fp_points('EI', 2.5, 2);
--! fp_points: DET is 2.5; give a whole number
SELECT fp_vaf(5, 5, 5, 5, 5, 5, 5, 0, 0, 0, 0, 0, 0, 0), fp_effort(40, 30, 20, 35, 5, 1, 8);
--> 1.0|1040.0
SELECT fp_effort(1e308, 1e308, 0, 0, 0, 1, 8);
--! too large

SELECT ucp_weight(3), ucp_weight(4), ucp_weight(8), ucp_weight(5, 'Fuzzy');
--> 5|10|15|8.75
SELECT ucp_weight(5, 'sharp');
--! ucp_weight: scale is "sharp"
SELECT ucp_uaw(1, 1, 2), ucp_tcf(3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3), ucp_ecf(3, 3, 3, 3, 3, 3, 3, 3);
--> 9.0|1.02|0.995
SELECT ucp_size(6, 10, 15, 9, 0.81, 0.84), ucp_effort(6, 10, 15, 9, 0.81, 0.84, 10), ucp_effort(6, 10, 15, 9, 0.81, 0.84, NULL);
--> 247.6656|2476.656|NULL

SELECT round(java_kloc(500, 3000, 2.5), 5);
--> 35.22963

SELECT round(cocomo_effort(32, 'organic'), 1), round(cocomo_effort(32, 'Semi-detached', 1.1), 1), round(cocomo_months(32, 'organic'), 1);
--> 91.3|160.1|13.9
SELECT round(cocomo2_effort(100, 18.97), 1), round(cocomo2_effort(100, 18.97, 2), 1), round(cocomo2_months(100, 18.97), 1);
--> 465.3|930.6|25.9
SELECT cocomo_effort(32, 'agile');
--! cocomo_effort: mode is "agile"; give organic, semidetached or embedded

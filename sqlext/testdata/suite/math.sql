-- The driver has the math functions of the sqlite3 shell, which exported SQL needs.
SELECT ln(exp(2)), power(2, 10), pow('9', 0.5), sqrt(2.25), round(log(1000), 9), round(log10(100), 9), log2(8), log(2, 64), mod(7.5, 2);
--> 2.0|1024.0|3.0|1.5|3.0|2.0|3.0|6.0|1.5
SELECT ceil(1.2), ceiling(-1.2), floor(-1.2), trunc(-1.8), floor(9007199254740993), degrees(pi()), cos(radians(180)), atan2(0, 1);
--> 2.0|-1.0|-2.0|-1.0|9007199254740993|180.0|-1.0|0.0
SELECT ln(0), ln(-1), sqrt(-1), log(1, 5), acos(2), mod(1, 0), exp(NULL), exp('many'), power(2, x'31');
--> NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL

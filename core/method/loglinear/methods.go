// Package loglinear fits a power law by least squares on transformed values, after trimming
// outliers, and holds the model of Java code size that was published with that procedure.
package loglinear

// Package smml puts projects in size classes: by the published bands, by S-MML (López-Martín,
// Yáñez-Márquez and Nassif 2026), and by the three classifiers that its paper compares it with.
package smml

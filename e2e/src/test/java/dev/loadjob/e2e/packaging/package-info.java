/** Tests of what is shipped around the two programs: the chart, dist/, the examples and the docs. */
package dev.loadjob.e2e.packaging;

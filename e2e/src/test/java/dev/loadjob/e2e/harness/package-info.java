/** What a test needs to use the product as its users do, on the local cluster. */
package dev.loadjob.e2e.harness;

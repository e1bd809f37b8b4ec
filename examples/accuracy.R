# A regression test for your own formulas: Rscript accuracy.R, with paverify on the PATH.
rows <- read.csv(pipe("paverify accuracy pa --cases 500"))

# The code under test. Put yours here.
rows$c1 <- with(rows, (alpha + beta) / (1 + delta_in * (1 - beta)))
rows$c2 <- with(rows, (1 - alpha) / (1 + delta_out * (1 - beta)))

results <- tempfile(fileext = ".csv")
write.csv(rows, results)
quit(status = system2("paverify", c("accuracy", "pa", shQuote(results))))

set.seed(1)
label <- "{bound} a|b *c* <b>_d_ \\n $e$ --"
loans <- loan_table(300)[1:2]
levels(loans$loan)[1] <- levels(loans$.pred_class)[1] <- label
certificate <- judge_table(loans, "sensitivity", label)
table <- certify_metrics(
  loans,
  truth = "loan", metrics = metric("recall", label),
  by = rep(c(label, "x"), 150)
)

test_that("labels are printed as typed", {
  expect_match(
    format(certificate), paste0("are \"", label, "\"."), fixed = TRUE
  )
  expect_identical(capture.output(certificate)[1], format(certificate))
  expect_identical(sum(startsWith(capture.output(table), label)), 1L)
  expect_refusal(judge_table(loans, "recall"), "\\{bound\\} a\\|b \\*c\\* <b>")
})

test_that("labels are knitted as typed, inline, in a block and in a table", {
  skip_if_not_installed("rmarkdown")
  skip_if_not(rmarkdown::pandoc_available())
  withr::local_dir(withr::local_tempdir())
  knitted <- function(...) {
    knitr::knit(text = c(...), output = "report.md", quiet = TRUE)
    rmarkdown::pandoc_convert(
      "report.md", "html",
      output = "report.html", options = "--wrap=none"
    )
    html <- paste(readLines("report.html", encoding = "UTF-8"), collapse = " ")
    gsub("[\u201c\u201d]|&quot;", "\"", html)
  }
  as_html <- function(x) sub("<b>", "&lt;b&gt;", x, fixed = TRUE)
  sentence <- as_html(format(certificate))
  expect_identical(knitted("`r certificate`"), paste0("<p>", sentence, "</p>"))
  block <- knitted("```{r}", "certificate", "```")
  expect_match(block, paste0("<strong>", sentence, "</strong>"), fixed = TRUE)
  expect_match(block, "not checked.*<li>The rows are independent")
  expect_match(knitted("`r table`"), "hold together: this .*; this .*[.]")
  cells <- knitted("```{r}", "table", "```")
  expect_match(cells, paste0(">", as_html(label), "</td>"), fixed = TRUE)
})

test_that("a chunk option leaves the assumptions out", {
  skip_if_not_installed("knitr")
  knitted <- function(header) {
    knitr::knit(text = c(header, "certificate", "```"), quiet = TRUE)
  }
  expect_match(knitted("```{r}"), "It assumes")
  expect_no_match(knitted("```{r, pacbayes.assumptions = FALSE}"), "assumes")
})

test_that("a certificate is one row of a data frame", {
  expect_identical(
    c(as.data.frame(certificate)),
    c(
      certificate[c("metric", "estimate", "bound", "side", "n", "delta")],
      sentence = format(certificate), subgroup = "all",
      certificate[c("lower", "upper")]
    )
  )
})

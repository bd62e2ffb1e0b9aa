test_that("mushroom has the published shape", {
  expect_identical(dim(mushroom), c(8124L, 23L))
  expect_identical(class(mushroom), "data.frame")
  expect_true(all(vapply(mushroom, is.factor, TRUE)))
  expect_match(names(mushroom), "^[a-z]+(_[a-z]+)*$")
  expect_equal(c(table(mushroom$class)), c(edible = 4208, poisonous = 3916))
  expect_equal(sum(is.na(mushroom$stalk_root)), 2480)
  expect_equal(sum(is.na(mushroom)), 2480)
})

test_that("the level fibrous is spelled in full", {
  expect_false("ibrous" %in% unlist(lapply(mushroom, levels)))
  expect_equal(sum(mushroom$stalk_surface_above_ring == "fibrous"), 552)
  expect_equal(sum(mushroom$stalk_surface_below_ring == "fibrous"), 600)
})

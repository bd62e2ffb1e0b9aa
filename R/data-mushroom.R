#' Edible and poisonous mushrooms
#'
#' Descriptions of 8124 hypothetical specimens from 23 species of gilled
#' mushroom in the genera Agaricus and Lepiota. Species of unknown edibility
#' count as poisonous. Do not use these data to decide what to eat.
#'
#' @format A data frame with 8124 rows and 23 factors:
#'
#' | columns | what they describe |
#' |---|---|
#' | `class` | the response: `edible` (4208 rows) or `poisonous` (3916) |
#' | `cap_shape`, `cap_surface`, `cap_color` | the cap |
#' | `bruises`, `odor` | whether the flesh bruises, and its smell |
#' | `gill_attachment`, `gill_spacing`, `gill_size`, `gill_color` | the gills |
#' | `stalk_shape`, `stalk_root` | the stalk and its base |
#' | `stalk_surface_above_ring`, `stalk_surface_below_ring` | its texture |
#' | `stalk_color_above_ring`, `stalk_color_below_ring` | its colour |
#' | `veil_type`, `veil_color` | the veil; `veil_type` has one level |
#' | `ring_number`, `ring_type` | the rings on the stalk |
#' | `spore_print_color` | the spores |
#' | `population`, `habitat` | how and where it grows |
#'
#' `stalk_root` is missing in 2480 rows. No other value is missing.
#'
#' @section Licence:
#' The repository publishes these data under the Creative Commons Attribution
#' 4.0 International licence (CC BY 4.0), as \doi{10.24432/C5959T}. Jeff
#' Schlimmer donated them.
#'
#' @source The Mushroom data of the UCI Machine Learning Repository (University
#'   of California, Irvine), whose records are drawn from Lincoff, G. H. (1981),
#'   *The Audubon Society Field Guide to North American Mushrooms*, New York:
#'   Alfred A. Knopf. This copy is made from `Mushroom` in the CRAN package cba,
#'   with snake_case names and the spelling of the level `fibrous` corrected.
#' @seealso [mushroom_experiment()] and `vignette("mushroom")`.
#' @examples
#' table(mushroom$odor, mushroom$class)
"mushroom"

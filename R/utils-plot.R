# Okabe and Ito's colours, which stay distinct with any kind of colour vision.
plot_colours <- c(
  blue = "#0072B2", vermilion = "#D55E00", green = "#009E73",
  purple = "#CC79A7", orange = "#E69F00", sky = "#56B4E9", black = "#000000"
)

# A colour-blind-safe scale for `count` groups. `...` goes to the scale.
scale_groups <- function(count, aesthetics = "colour", ...) {
  if (count > length(plot_colours)) {
    return(ggplot2::scale_colour_viridis_d(
      ...,
      end = 0.9, aesthetics = aesthetics
    ))
  }
  ggplot2::scale_colour_manual(
    ...,
    values = unname(plot_colours), aesthetics = aesthetics
  )
}

theme_pacbayes <- function() {
  ggplot2::theme_bw() +
    ggplot2::theme(
      legend.position = "bottom",
      panel.grid.minor = ggplot2::element_blank(),
      # A tick may fall on the panel's edge, with half of its label beyond it.
      plot.margin = ggplot2::margin(6, 20, 6, 6),
      plot.title.position = "plot"
    )
}

# Each `text` in lines of at most `width` characters, even within a long word.
wrap_text <- function(text, width) {
  text <- as_typed(text)
  text <- gsub(sprintf("(\\S{%d})(?=\\S)", width), "\\1 ", text, perl = TRUE)
  vapply(strwrap(text, width, simplify = FALSE), paste, "", collapse = "\n")
}

count_lines <- function(text) 1 + nchar(gsub("[^\n]", "", text))

# The body of every plot() method: draws what autoplot() makes.
draw_plot <- function(x, ...) {
  figure <- autoplot(x, ...)
  print(figure)
  invisible(figure)
}

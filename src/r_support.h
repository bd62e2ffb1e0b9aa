#ifndef PACBAYES_R_SUPPORT_H
#define PACBAYES_R_SUPPORT_H

#include <Rcpp/Lightest>

#include "support/monitor.h"

namespace pacbayes {

// A monitor that stops on Ctrl-C and, unless `progress` is NULL, passes the share of the work done
// to that R function.
inline Monitor r_monitor(SEXP progress = R_NilValue) {
  return Monitor([progress](double done) {
    Rcpp::checkUserInterrupt();
    if (!Rf_isNull(progress)) Rcpp::Function{progress}(done);
  });
}

}  // namespace pacbayes

#endif

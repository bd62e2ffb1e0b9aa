#ifndef PACBAYES_GIBBS_EIGEN_H
#define PACBAYES_GIBBS_EIGEN_H

// As system headers, Eigen's do not fill the installation log with their warnings.
#pragma GCC system_header

// Threads are ours to start, and Eigen's assertions would abort R.
#define EIGEN_DONT_PARALLELIZE
#define EIGEN_NO_DEBUG
#include <Eigen/Core>
#include <Eigen/Eigenvalues>
#include <Eigen/QR>

#endif

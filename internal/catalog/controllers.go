package catalog

// ControllersOffByDefault lists the controllers that "*" leaves out.
const ControllersOffByDefault List = "controller-off-by-default"
